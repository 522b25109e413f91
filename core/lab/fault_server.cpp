#include "core/lab/fault_server.h"

#include "core/http/url.h"
#include "core/lab/listener.h"

namespace redial {
namespace {

std::optional<QString> whyLooping(const LabRules &rules)
{
    if (!rules.upstream || portOf(rules.upstream->url) != rules.port)
        return std::nullopt;
    const QString host = rules.upstream->url.host();
    if (host != u"localhost" && host != u"127.0.0.1" && host != u"0.0.0.0")
        return std::nullopt;
    return u"The upstream is on port %1, which is the lab's own; give the lab another port"_s.arg(rules.port);
}

} // namespace

FaultServer::FaultServer(QObject *parent) : QObject(parent)
{
    m_thread.setObjectName("redial-server");
    connect(&m_director, &Director::logChanged, this, &FaultServer::logChanged, Qt::QueuedConnection);
    play({});
    m_director.takeSnapshot();
}

FaultServer::~FaultServer()
{
    stop();
}

Result<QUrl> FaultServer::listen()
{
    return m_listener ? m_url : open(QHostAddress::LocalHost, 0, std::nullopt);
}

Result<QUrl> FaultServer::start(const LabRules &rules, const QHostAddress &address)
{
    stop();
    if (const std::optional<QString> problem = whyLooping(rules))
        return std::unexpected(Diagnostic{*problem});
    m_director.restart(rules);
    return open(address, rules.port, rules.outage);
}

void FaultServer::stop()
{
    m_thread.quit();
    m_thread.wait();
    m_listener = nullptr;
    m_directPort.reset();
}

void FaultServer::play(const FaultScript &script, std::shared_ptr<const Upstream> upstream)
{
    m_director.restart(
        LabRules{.routes = {{.script = script}}, .upstream = std::move(upstream), .playsOnce = true});
}

void FaultServer::goDownFor(Duration length)
{
    if (Listener *listener = m_listener)
        QMetaObject::invokeMethod(listener, [listener, length] { listener->goDownFor(length); });
}

Result<QUrl> FaultServer::open(const QHostAddress &address, quint16 port, const std::optional<Outage> &outage)
{
    auto listener = std::make_unique<Listener>(m_director);
    const Result<quint16> opened = listener->open(address, port);
    if (!opened)
        return std::unexpected(opened.error());
    const bool isAny = QList<QHostAddress>{QHostAddress::AnyIPv4, QHostAddress::AnyIPv6}.contains(address);
    m_url = QUrl(u"http://"_s + describeEndpoint(isAny ? u"127.0.0.1"_s : address.toString(), *opened));
    m_directPort.emplace(*opened);

    m_listener = listener.release();
    connect(m_listener, &Listener::received, this, &FaultServer::received, Qt::DirectConnection);
    connect(m_listener, &Listener::downChanged, this, &FaultServer::downChanged, Qt::QueuedConnection);
    connect(m_listener, &Listener::failed, this, &FaultServer::failed);
    connect(&m_thread, &QThread::finished, m_listener, &QObject::deleteLater);
    // Before anyone has the URL, so that an outage from the start lets no request through.
    if (outage)
        m_listener->schedule(*outage);
    m_listener->moveToThread(&m_thread);
    m_thread.start();
    return m_url;
}

} // namespace redial
