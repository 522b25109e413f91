#include "core/client/client.h"

#include "core/net/network_transport.h"

#include <QRandomGenerator>

namespace redial {

/// Owns all that lives on the client's thread.
class Engine : public QObject
{
public:
    Engine() = default;
    // Runners use the transport, so they go first.
    ~Engine() override { qDeleteAll(findChildren<Runner *>(Qt::FindDirectChildrenOnly)); }
    Q_DISABLE_COPY_MOVE(Engine)

    Transport &transport()
    {
        if (!m_transport)
            m_transport.emplace();
        return *m_transport;
    }

    void start(Runner *runner)
    {
        runner->setParent(this);
        runner->start(transport());
    }

private:
    /// Made on first use, so that it is made on the right thread.
    std::optional<NetworkTransport> m_transport;
};

Client::Client(QObject *parent) : QObject(parent)
{
    m_thread.setObjectName("redial-engine");
}

Client::~Client()
{
    if (!m_hasThread) {
        delete m_engine;
        return;
    }
    // Queued behind any runner that has yet to start, so that the engine comes to own them all.
    if (m_engine)
        QMetaObject::invokeMethod(m_engine, [this] { m_thread.quit(); });
    m_thread.wait();
}

Run *Client::send(const Request &request, const Policy &policy, const RunOptions &options)
{
    const Seed seed = options.seed ? *options.seed : QRandomGenerator::system()->generate();
    auto *runner = new Runner(request, policy, options, seed);
    auto *run = new Run(*runner, RunRecord(policy, seed), this);
    Engine *const target = &engine();
    runner->moveToThread(target->thread());
    QMetaObject::invokeMethod(target, [target, runner] { target->start(runner); }, Qt::QueuedConnection);
    return run;
}

void Client::warmUp(const QUrl &url)
{
    Engine *const target = &engine();
    QMetaObject::invokeMethod(target, [target, url] { target->transport().warmUp(url); });
}

Engine &Client::engine()
{
    if (m_engine)
        return *m_engine;
    m_engine = new Engine;
    if (m_hasThread) {
        m_engine->moveToThread(&m_thread);
        connect(&m_thread, &QThread::finished, m_engine, &QObject::deleteLater);
        m_thread.start();
    }
    return *m_engine;
}

} // namespace redial
