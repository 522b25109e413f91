#include "ui/widgets/matching.h"

#include <algorithm>
#include <numeric>

namespace redial::ui {
namespace {

namespace fit {
constexpr int None = 0;
constexpr int Scattered = 10;
constexpr int Inside = 40;
constexpr int Initials = 50;
constexpr int WordStart = 60;
constexpr int Start = 80;
constexpr int Whole = 100;
} // namespace fit

QString foldedForMatching(const QString &text)
{
    constexpr qsizetype LongestSearched = 500;
    QString folded = text.left(LongestSearched).normalized(QString::NormalizationForm_KD).toCaseFolded();
    folded.removeIf([](QChar c) { return c.isMark(); });
    return folded;
}

bool startsWord(QStringView text, qsizetype at)
{
    return at == 0 || !text[at - 1].isLetterOrNumber();
}

/// Whether the letters come in this order, each at a place that `allows`.
template <typename Predicate>
bool holdsLetters(QStringView text, QStringView letters, Predicate allows)
{
    qsizetype at = -1;
    for (const QChar letter : letters) {
        do
            at = text.indexOf(letter, at + 1);
        while (at >= 0 && !allows(text, at));
        if (at < 0)
            return false;
    }
    return true;
}

bool holdsLetters(QStringView text, QStringView letters)
{
    return holdsLetters(text, letters, [](QStringView /*text*/, qsizetype /*at*/) { return true; });
}

int fitOf(QStringView text, QStringView word)
{
    if (!holdsLetters(text, word))
        return fit::None;
    if (text.startsWith(word))
        return text.size() == word.size() ? fit::Whole : fit::Start;
    const qsizetype first = text.indexOf(word);
    for (qsizetype at = first; at >= 0; at = text.indexOf(word, at + 1)) {
        if (startsWord(text, at))
            return fit::WordStart;
    }
    if (holdsLetters(text, word, startsWord))
        return fit::Initials;
    return first >= 0 ? fit::Inside : fit::Scattered;
}

/// The word without each of its letters in turn. Too short a word would then match anything.
QStringList misspellingsOf(const QString &word)
{
    QStringList shorter;
    for (qsizetype at = 0; word.size() >= 4 && word.size() <= 16 && at < word.size(); ++at)
        shorter.append(QString(word).remove(at, 1));
    return shorter;
}

} // namespace

void Matcher::add(const QString &title, const QString &detail)
{
    m_texts.append({foldedForMatching(title), foldedForMatching(detail)});
}

QList<qsizetype> Matcher::rank(const QString &query, Typos typos) const
{
    const QStringList words = foldedForMatching(query).simplified().split(u' ', Qt::SkipEmptyParts);
    const QList<qsizetype> found = rankWords(words, Typos::Refused);
    return found.isEmpty() && typos == Typos::Forgiven ? rankWords(words, typos) : found;
}

QList<qsizetype> Matcher::rankWords(const QStringList &words, Typos typos) const
{
    QList<qsizetype> places(m_texts.size());
    std::ranges::iota(places, 0);
    QList<int> scores(m_texts.size());
    for (const QString &word : words) {
        const QStringList misspellings = typos == Typos::Forgiven ? misspellingsOf(word) : QStringList();
        QList<qsizetype> kept;
        for (const qsizetype place : std::as_const(places)) {
            const Text &text = m_texts[place];
            int score = std::max(fitOf(text.title, word), fitOf(text.detail, word) / 2);
            for (const QString &misspelling : misspellings)
                score = std::max(score, fitOf(text.title, misspelling) / 2);
            scores[place] += score;
            if (score != fit::None)
                kept.append(place);
        }
        places = kept;
    }
    std::ranges::stable_sort(
        places, [score = scores.constData()](qsizetype a, qsizetype b) { return score[a] > score[b]; });
    return places;
}

} // namespace redial::ui
