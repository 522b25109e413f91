#include "core/exporters/code_template.h"

#include "core/base/text.h"

#include <QFile>

namespace redial {

QString CodeTemplate::filled(QStringView file) const
{
    QFile resource(u":/code/%1.template"_s.arg(file));
    const QString text =
        resource.open(QIODevice::ReadOnly) ? QString::fromUtf8(resource.readAll()) : QString();
    QString code;
    QList<bool> open;
    for (const QString &line : text.trimmed().split(u'\n')) {
        if (line.startsWith(u"@if "))
            open.append(holds(line.sliced(4)));
        else if (line == u"@else")
            open.last() = !open.last();
        else if (line == u"@end")
            open.removeLast();
        else if (!open.contains(false))
            code += filledLine(line);
    }
    return code;
}

bool CodeTemplate::holds(const QString &condition) const
{
    return std::ranges::all_of(condition.split(u' '), [this](const QString &word) {
        const bool isNegated = word.startsWith(u'!');
        return m_values.value(word.sliced(isNegated ? 1 : 0)).isEmpty() == isNegated;
    });
}

QString CodeTemplate::filledLine(const QString &line) const
{
    const QString newLine = u'\n' + line.left(line.indexOf(line.trimmed()));
    QStringList pieces = line.split(u'«');
    QString filled = pieces.takeFirst();
    for (const QString &piece : std::as_const(pieces))
        filled += m_values.value(piece.section(u'»', 0, 0)).replace(u'\n', newLine) + piece.section(u'»', 1);
    return !pieces.isEmpty() && filled.trimmed().isEmpty() ? QString() : filled + u'\n';
}

} // namespace redial
