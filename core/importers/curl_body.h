#pragma once

#include "core/importers/curl_transfer.h"

namespace redial {

/// What the data options of a curl command come to.
struct CurlData {
    static std::optional<CurlData> read(CurlTransfer &transfer);

    /// Variables are still marked as in a word.
    QByteArray text;
    /// The file that is the whole of it, if it is one.
    QString path;
    bool isJson = false;
};

/// The parts that `--url-query` adds, encoded.
QByteArrayList curlQuery(CurlTransfer &transfer);
QList<Field> curlFormParts(CurlTransfer &transfer);

} // namespace redial
