#pragma once

#include <QHash>
#include <QString>

namespace redial {

/// A file of `resources/code`. `«name»` is replaced by a value, whose further lines take the line's indent; a
/// line of nothing but an empty value is left out. The lines between `@if a !b` and `@else` or `@end` stay if
/// `a` has a value and `b` has none. Values are never read as template.
class CodeTemplate
{
public:
    void set(const char *name, const QString &value) { m_values.insert(QString::fromLatin1(name), value); }
    void flag(const char *name, bool isOn) { set(name, isOn ? QStringLiteral("yes") : QString()); }

    QString filled(QStringView file) const;

private:
    bool holds(const QString &condition) const;
    QString filledLine(const QString &line) const;

    QHash<QString, QString> m_values;
};

} // namespace redial
