#pragma once

#include <QByteArrayList>
#include <QString>

namespace redial {

/// One option of a curl command, under its full long name. A URL is the option `url`.
struct CurlOption {
    QByteArray name;
    QByteArray value;
    /// It was given as `--no-NAME`.
    bool isNegated = false;
};

struct CurlArguments {
    /// Without those that only say how curl shows its work.
    QList<CurlOption> options;
    /// What could not be read. None quotes a value, which may be a secret.
    QStringList problems;
};

/// Takes the words after `curl`, with their joined and abbreviated options.
CurlArguments readCurlArguments(const QByteArrayList &words);

} // namespace redial
