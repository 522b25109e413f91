#pragma once

#include "core/http/request.h"

#include <QSet>

namespace redial {

class CookieJar;

/// One run's use of a cookie jar.
class RunCookies
{
public:
    /// Null: the run gets a jar of its own once it needs one.
    explicit RunCookies(std::shared_ptr<CookieJar> jar) : m_jar(std::move(jar)) {}

    void receive(const QUrl &url, const Headers &headers);
    /// A typed cookie wins over the jar's of that name, until a server sets that name in this run.
    void addTo(Request &request) const;

private:
    std::shared_ptr<CookieJar> m_jar;
    QSet<QByteArray> m_setInRun;
};

} // namespace redial
