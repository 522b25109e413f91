#pragma once

#include "core/auth/cookie_jar.h"

#include <QThreadPool>
#include <QTimer>

namespace redial {

/// Keeps a jar in a file: it loads it at once, and saves it shortly after each change and when it ends.
class CookieKeeper : public QObject
{
    Q_OBJECT

public:
    CookieKeeper(std::shared_ptr<CookieJar> jar, QString path, QObject *parent = nullptr);
    ~CookieKeeper() override;
    Q_DISABLE_COPY_MOVE(CookieKeeper)

signals:
    /// With a sentence for the user. It comes from the event loop, so there is time to connect.
    void failed(const QString &message);

private:
    void save();
    void report(const QString &message);

    std::shared_ptr<CookieJar> m_jar;
    QString m_path;
    QTimer m_saveSoon{this};
    /// One thread, so that saves keep their order. Last, because its end waits for them.
    QThreadPool m_writer;
};

} // namespace redial
