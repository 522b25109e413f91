#pragma once

#include "core/lab/request_reader.h"

#include <QTcpServer>

namespace redial::test {

enum class Scheme { Http, Https };

/// What to do with one request.
struct RawReply {
    enum class Then { KeepOpen, Close, Reset };

    QByteArray bytes;
    Then then = Then::KeepOpen;
    /// Answers the request's first bytes, and does not wait for the rest.
    bool early = false;

    /// A whole response, with its Content-Length. Each line of `headers` ends with CR LF.
    static RawReply whole(int status, const QByteArray &headers = {}, const QByteArray &body = "ok");
};

/// A server on loopback that answers with exactly the given bytes, right or wrong. It works in the
/// caller's event loop.
class RawServer : public QTcpServer
{
public:
    /// One reply for each request, of which the last repeats.
    explicit RawServer(QList<RawReply> replies, Scheme scheme = Scheme::Http);

    /// From now on it asks for each reply, and keeps no request.
    void setResponder(std::function<RawReply(const ReceivedRequest &)> responder)
    {
        m_responder = std::move(responder);
    }

    QString url(const QString &target = QStringLiteral("/")) const;

    const QList<ReceivedRequest> &requests() const { return m_requests; }
    int acceptedCount() const { return m_accepted; }
    qsizetype openCount() const;
    void endConnections(RawReply::Then how, const QByteArray &lastWords = {});

protected:
    void incomingConnection(qintptr descriptor) override;

private:
    void serve(QTcpSocket &socket, RequestReader &reader);

    QList<RawReply> m_replies;
    std::function<RawReply(const ReceivedRequest &)> m_responder;
    Scheme m_scheme;
    QList<ReceivedRequest> m_requests;
    int m_accepted = 0;
};

/// A loopback port that was free a moment ago, and that nothing listens on.
quint16 releasedPort();

} // namespace redial::test
