#pragma once

#include "core/lab/answer.h"
#include "core/lab/lab_rules.h"
#include "core/net/route.h"

#include <QObject>

class QSslSocket;
class QTcpSocket;

namespace redial {

/// One connection to the upstream. It sends each request once or not at all, and reads an answer no faster
/// than it is taken. QNetworkAccessManager would add headers, join others and decode the body.
class UpstreamRelay : public QObject
{
    Q_OBJECT

public:
    UpstreamRelay(std::shared_ptr<const Upstream> upstream, QObject *parent);
    ~UpstreamRelay() override;
    Q_DISABLE_COPY_MOVE(UpstreamRelay)

    /// Whether it is fit for another request to that upstream.
    bool isReusableFor(const Upstream &upstream);
    void forward(const ReceivedRequest &request);

    /// Reads on, unless some of the body is waiting to be taken.
    void receive();
    /// Empty until the status and headers have come.
    const std::optional<Answer> &head() const { return m_head; }
    QByteArray takeBody(qint64 most);
    bool hasBodyWaiting() const;
    /// All of the answer has been taken.
    bool isFinished() const;
    /// Why there will be no more, as a clause in lower case.
    const std::optional<QString> &failure() const { return m_failure; }

signals:
    /// The request has begun to leave.
    void sent();
    /// There may be something to receive, or a failure.
    void moved();

private:
    void dial();
    void adopt(QTcpSocket &connected);
    void send();
    void sendTail();
    void expectAnswer();
    void parse();
    void fail(const QString &reason);

    std::shared_ptr<const Upstream> m_upstream;
    Route m_route;
    QSslSocket *m_socket = nullptr;
    ReceivedRequest m_request;
    bool m_isSent = false;
    qint64 m_tailSent = 0;

    QByteArray m_input;
    std::unique_ptr<MessageParser<false>> m_parser;
    std::optional<Answer> m_head;
    std::optional<QString> m_failure;
};

} // namespace redial
