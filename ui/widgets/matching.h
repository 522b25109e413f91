#pragma once

#include <QList>
#include <QString>

namespace redial::ui {

/// Texts made ready to be searched at each keystroke, whatever their letter case and accents.
class Matcher
{
public:
    /// Forgiven: if nothing matches, a word may have one wrong or misplaced letter.
    enum class Typos { Refused, Forgiven };

    void add(const QString &title, const QString &detail = {});

    /// The places of the texts that hold every word of the query, whole or as scattered letters. The best
    /// come first, and equals keep their order.
    QList<qsizetype> rank(const QString &query, Typos typos = Typos::Refused) const;

private:
    struct Text {
        QString title;
        QString detail;
    };

    QList<qsizetype> rankWords(const QStringList &words, Typos typos) const;

    QList<Text> m_texts;
};

} // namespace redial::ui
