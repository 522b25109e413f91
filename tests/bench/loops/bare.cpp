#include <QCoreApplication>
#include <QFile>
#include <QNetworkAccessManager>
#include <QNetworkProxy>
#include <QNetworkReply>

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

} // namespace

/// The least that Qt can do: gets URL + N, for N from a count down to 1, each after the one before. Given a
/// file in place of the count, it puts that.
int main(int argc, char *argv[])
{
    qputenv("QT_NO_GLIB", "1");
    const QCoreApplication application(argc, argv);
    const QStringList arguments = QCoreApplication::arguments();
    QNetworkAccessManager manager;
    manager.setProxy(QNetworkProxy::NoProxy);
    QFile upload(arguments.value(2));
    if (arguments.value(2).toInt() == 0 && upload.open(QIODevice::ReadOnly)) {
        const QNetworkReply *reply = manager.put(QNetworkRequest(QUrl(arguments.value(1))), &upload);
        QObject::connect(reply, &QNetworkReply::finished,
                         [reply] { QCoreApplication::exit(reply->error()); });
    } else {
        getFrom(manager, arguments.value(1), std::max(arguments.value(2).toInt(), 1));
    }
    return QCoreApplication::exec();
}
