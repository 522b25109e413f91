#pragma once

#include "core/httpfile/http_file.h"

namespace redial::ui {

/// Names a request of a document while the text around it changes.
enum class RequestId : qint64 { None };

/// Follows a file's requests from one version of its text to the next.
class RequestIds
{
public:
    void follow(const HttpFile &before, const HttpFile &after);

    RequestId at(qsizetype index) const { return m_ids.value(index, RequestId::None); }
    /// -1 if it is gone.
    qsizetype indexOf(RequestId id) const { return m_ids.indexOf(id); }

private:
    QList<RequestId> m_ids;
    qint64 m_issued = 0;
};

} // namespace redial::ui
