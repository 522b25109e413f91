#pragma once

#include "core/base/result.h"
#include "core/http/failure.h"
#include "core/http/request.h"
#include "core/http/response.h"

namespace redial {

/// Turns the redirects of one run into requests.
class Redirector
{
public:
    static constexpr int MostRedirects = 20;

    explicit Redirector(Request first) : m_first(std::move(first)), m_current(m_first) {}

    /// Where the run has got to. A retry starts here, so an earlier hop is never sent again.
    const Request &current() const { return m_current; }
    bool hasLeftOrigin() const { return m_leftOrigin; }

    bool isRedirect(const Response &response) const;
    /// Moves on to where the response points, or says why that cannot be done.
    [[nodiscard]] std::optional<Failure> follow(const Response &response);
    /// For a change to the query of where it has got to.
    void amendUrl(const QUrl &url) { m_current.url = url; }

private:
    Headers headersToSend() const;

    Request m_first;
    Request m_current;
    int m_followed = 0;
    bool m_leftOrigin = false;
    bool m_droppedBody = false;
};

} // namespace redial
