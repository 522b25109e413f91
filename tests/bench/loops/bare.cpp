#include <QCoreApplication>
#include <QFile>
#include <QNetworkAccessManager>
#include <QNetworkProxy>
#include <QNetworkReply>
#include <QTcpServer>
#include <QTcpSocket>

namespace {

void getFrom(QNetworkAccessManager &manager, const QString &prefix, int left)
{
    QNetworkReply *reply = manager.get(QNetworkRequest(QUrl(prefix + QString::number(left))));
    QObject::connect(reply, &QNetworkReply::finished, &manager, [&manager, prefix, left, reply] {
        reply->deleteLater();
        if (reply->attribute(QNetworkRequest::HttpStatusCodeAttribute) != 200 || reply->readAll().isEmpty())
            QCoreApplication::exit(1);
        else if (left == 1)
            QCoreApplication::exit(0);
        else
            getFrom(manager, prefix, left - 1);
    });
}

void copyBytes(QTcpSocket *from, QTcpSocket *to)
{
    from->setSocketOption(QAbstractSocket::LowDelayOption, 1);
    QObject::connect(from, &QTcpSocket::readyRead, to, [from, to] {
        to->write(from->readAll());
        to->flush();
    });
}

/// The least that a gate can do: passes each connection on to the URL's server. Gives the URL through it.
QString relayTo(const QString &address, QTcpServer &relay)
{
    QUrl url(address);
    relay.listen(QHostAddress::LocalHost);
    QObject::connect(&relay, &QTcpServer::newConnection, [&relay, url] {
        auto *server = new QTcpSocket(&relay);
        server->connectToHost(url.host(), static_cast<quint16>(url.port()));
        server->waitForConnected();
        QTcpSocket *client = relay.nextPendingConnection();
        copyBytes(client, server);
        copyBytes(server, client);
    });
    url.setPort(relay.serverPort());
    return url.toString();
}

} // namespace

/// The least that Qt can do: gets URL + N, for N from a count down to 1, each after the one before. Given a
/// file in place of the count, it puts that. With `relayed` after those, the bytes take a hop over loopback.
int main(int argc, char *argv[])
{
    qputenv("QT_NO_GLIB", "1");
    const QCoreApplication application(argc, argv);
    const QStringList arguments = QCoreApplication::arguments();
    QNetworkAccessManager manager;
    manager.setProxy(QNetworkProxy::NoProxy);
    QTcpServer relay;
    const QString url =
        arguments.contains(u"relayed") ? relayTo(arguments.value(1), relay) : arguments.value(1);
    QFile upload(arguments.value(2));
    if (arguments.value(2).toInt() == 0 && upload.open(QIODevice::ReadOnly)) {
        const QNetworkReply *reply = manager.put(QNetworkRequest(QUrl(url)), &upload);
        QObject::connect(reply, &QNetworkReply::finished,
                         [reply] { QCoreApplication::exit(reply->error()); });
    } else {
        getFrom(manager, url, std::max(arguments.value(2).toInt(), 1));
    }
    return QCoreApplication::exec();
}
