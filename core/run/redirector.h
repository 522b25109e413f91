#pragma once

#include "core/base/result.h"
#include "core/http/failure.h"
#include "core/http/request.h"
#include "core/http/response.h"

#include <QNetworkCookieJar>

namespace redial {

/// Turns the redirects of one run into requests, carrying the cookies set on the way.
class Redirector
{
public:
    static constexpr int MostRedirects = 20;

    explicit Redirector(Request first) : m_first(std::move(first)), m_current(m_first) {}

    /// Where the run has got to. A retry starts here, so an earlier hop is never sent again.
    const Request &current() const { return m_current; }

    bool isRedirect(const Response &response) const;
    /// Moves on to where the response points, or says why that cannot be done.
    [[nodiscard]] std::optional<Failure> follow(const Response &response);

private:
    Headers headersFor(const QUrl &url) const;

    Request m_first;
    Request m_current;
    std::unique_ptr<QNetworkCookieJar> m_cookies;
    int m_followed = 0;
    bool m_leftOrigin = false;
    bool m_droppedBody = false;
};

} // namespace redial
