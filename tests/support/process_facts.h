#pragma once

#include <QDir>
#include <QFile>

namespace redial::test {

/// Of this process's open files (`fd`) or threads (`task`).
inline qsizetype countOwn(const QString &what)
{
    return QDir(QStringLiteral("/proc/self/") + what)
        .entryList(QDir::AllEntries | QDir::System | QDir::NoDotAndDotDot)
        .size();
}

/// A figure from a process's status, in MB. 0 once the process has ended.
inline double memoryOf(qint64 process, const QByteArray &key)
{
    QFile status(QStringLiteral("/proc/%1/status").arg(process));
    const QByteArray text = status.open(QIODevice::ReadOnly) ? status.readAll() : QByteArray();
    const qsizetype place = text.indexOf(key + ':');
    return place < 0 ? 0 : text.sliced(place).simplified().split(' ').value(1).toDouble() * 1024 / 1e6;
}

/// AddressSanitizer holds freed memory back and maps terabytes, so sizes say nothing under it.
#ifdef __SANITIZE_ADDRESS__
inline constexpr bool MemoryIsMeaningful = false;
#else
inline constexpr bool MemoryIsMeaningful = true;
#endif

} // namespace redial::test
