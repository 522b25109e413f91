#include "ui/lab/step_text.h"

#include "core/base/text.h"

namespace redial::ui {

StepText StepText::read(const QString &step)
{
    StepText parts;
    QStringList words;
    for (const Word &whole : splitWords({step})) {
        QStringView word = whole.text;
        if (const qsizetype star = word.lastIndexOf(u'*'); star >= 0 && parseCount(word.sliced(star + 1))) {
            parts.repeats = word.sliced(star + 1).toString();
            word.truncate(star);
        }
        if (word.startsWith(u"delay:", Qt::CaseInsensitive))
            parts.delay = word.sliced(6).toString();
        else if (parts.action.isEmpty() && !word.contains(u':'))
            parts.action = word.toString();
        else if (!word.isEmpty())
            words.append(word.toString());
    }
    parts.words = words.join(u' ');
    return parts;
}

QString StepText::text() const
{
    const QString count = repeats.trimmed();
    QStringList parts{action.trimmed() + (count.isEmpty() || count == u"1" ? QString() : u'*' + count),
                      delay.trimmed().isEmpty() ? QString() : u"delay:"_s + QString(delay).remove(u' '),
                      words.trimmed()};
    parts.removeAll(QString());
    return parts.join(u' ');
}

QStringList stepsOf(const QString &script)
{
    QStringList steps;
    for (const Word &item : script.trimmed().isEmpty() ? QList<Word>() : splitItems({script}))
        steps.append(item.text.toString());
    return steps;
}

} // namespace redial::ui
