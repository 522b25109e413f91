#include "core/auth/cookie_keeper.h"

#include "core/base/text.h"

#include <QCoreApplication>
#include <QDir>
#include <QFileInfo>

namespace redial {

CookieKeeper::CookieKeeper(std::shared_ptr<CookieJar> jar, QString path, QObject *parent)
    : QObject(parent), m_jar(std::move(jar)), m_path(std::move(path))
{
    if (const std::optional<QString> problem = m_jar->load(m_path)) {
        report(*problem);
        // A file that could not be set aside is not to be replaced.
        if (QFileInfo::exists(m_path))
            return;
    }
    m_writer.setMaxThreadCount(1);
    m_saveSoon.setSingleShot(true);
    m_saveSoon.setInterval(std::chrono::milliseconds(500));
    connect(&m_saveSoon, &QTimer::timeout, this, &CookieKeeper::save);
    connect(m_jar.get(), &CookieJar::changed, this, [this] {
        if (!m_saveSoon.isActive())
            m_saveSoon.start();
    });
}

CookieKeeper::~CookieKeeper()
{
    // Word of the last change may still be on its way from the engine.
    blockSignals(true);
    QCoreApplication::sendPostedEvents(this, QEvent::MetaCall);
    if (m_saveSoon.isActive())
        save();
}

void CookieKeeper::save()
{
    m_writer.start([this] {
        QDir().mkpath(QFileInfo(m_path).path());
        if (const std::optional<QString> problem = m_jar->save(m_path))
            report(u"The cookies were not saved: %1."_s.arg(*problem));
    });
}

void CookieKeeper::report(const QString &message)
{
    QMetaObject::invokeMethod(this, [this, message] { emit failed(message); }, Qt::QueuedConnection);
}

} // namespace redial
