#pragma once

#include <QByteArray>
#include <QString>

#include <memory>

namespace redial {

/// Values that must not be shown or stored. Cheap to copy, and a copy is safe to use on another thread.
class Secrets
{
public:
    static constexpr QStringView Mask = u"••••";

    void add(const QString &value);
    void add(const Secrets &others);
    bool isEmpty() const;

    /// Replaces each secret, as it is or in one of its encoded forms.
    QString masked(const QString &text) const;
    QByteArray masked(const QByteArray &bytes) const;
};

} // namespace redial
