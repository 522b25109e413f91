#include "core/base/text.h"

#include <QLocale>

#include <algorithm>
#include <limits>
#include <numeric>
#include <vector>

namespace redial {
namespace {

template <typename Predicate>
QList<Word> splitOutsideQuotes(Word line, Predicate isSeparator)
{
    QList<Word> pieces;
    qsizetype start = 0;
    bool quoted = false;
    for (qsizetype i = 0; i < line.text.size(); ++i) {
        if (quoted && line.text[i] == u'\\') {
            ++i;
        } else if (line.text[i] == u'"') {
            quoted = !quoted;
        } else if (!quoted && isSeparator(line.text[i])) {
            pieces.append(line.first(i).from(start).trimmed());
            start = i + 1;
        }
    }
    pieces.append(line.from(start).trimmed());
    return pieces;
}

/// Letter case costs nothing, and two neighbours that changed places are one edit.
qsizetype editDistance(QStringView a, QStringView b)
{
    const auto same = [a, b](qsizetype i, qsizetype j) { return a[i - 1].toLower() == b[j - 1].toLower(); };
    std::vector<qsizetype> row(b.size() + 1);
    std::ranges::iota(row, 0);
    std::vector<qsizetype> above = row;
    for (qsizetype i = 1; i <= a.size(); ++i) {
        const std::vector<qsizetype> twoAbove = std::exchange(above, row);
        row[0] = i;
        for (qsizetype j = 1; j <= b.size(); ++j) {
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (same(i, j) ? 0 : 1)});
            if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j))
                row[j] = std::min(row[j], twoAbove[j - 2] + 1);
        }
    }
    return row.back();
}

bool allDigits(QStringView text)
{
    return std::ranges::all_of(text, [](QChar c) { return c >= u'0' && c <= u'9'; });
}

QLocale english()
{
    return {QLocale::English, QLocale::UnitedStates};
}

} // namespace

Word Word::trimmed() const
{
    const QStringView inner = text.trimmed();
    return {inner, inner.isEmpty() ? offset : offset + (inner.begin() - text.begin())};
}

QList<Word> splitWords(Word line)
{
    QList<Word> words = splitOutsideQuotes(line, [](QChar c) { return c.isSpace(); });
    words.removeIf([](const Word &word) { return word.text.isEmpty(); });
    return words;
}

QList<Word> splitItems(Word line)
{
    return splitOutsideQuotes(line, [](QChar c) { return c == u','; });
}

bool sameWord(QStringView a, QStringView b)
{
    return a.compare(b, Qt::CaseInsensitive) == 0;
}

QString suggestion(QStringView typed, const QStringList &names)
{
    constexpr qsizetype MostEdits = 2;
    const auto distance = [typed](const QString &name) {
        const bool abbreviates = typed.size() >= 3 && name.startsWith(typed, Qt::CaseInsensitive);
        return abbreviates ? 1 : editDistance(typed.left(64), name);
    };
    const auto nearest = std::ranges::min_element(names, {}, distance);
    if (distance(*nearest) <= std::min(MostEdits, typed.size() / 2))
        return u"did you mean %1?"_s.arg(*nearest);
    if (names.size() == 1)
        return u"use "_s + names.first();
    return u"use %1 or %2"_s.arg(names.first(names.size() - 1).join(u", "), names.last());
}

std::optional<double> parseDecimal(QStringView text)
{
    const qsizetype dot = text.indexOf(u'.');
    const QStringView whole = dot < 0 ? text : text.first(dot);
    const QStringView fraction = dot < 0 ? QStringView() : text.sliced(dot + 1);
    if ((whole.isEmpty() && fraction.isEmpty()) || !allDigits(whole) || !allDigits(fraction))
        return std::nullopt;
    return text.toDouble();
}

std::optional<qint64> parseCount(QStringView text)
{
    if (text.isEmpty() || !allDigits(text))
        return std::nullopt;
    bool fits = false;
    const qint64 count = text.toLongLong(&fits);
    return fits ? count : std::numeric_limits<qint64>::max();
}

QString decimalText(double number)
{
    return QString::number(number, 'f', QLocale::FloatingPointShortest);
}

QString groupedNumber(qint64 number)
{
    return english().toString(number);
}

QString counted(qint64 count, QStringView noun)
{
    return u"%1 %2%3"_s.arg(groupedNumber(count), noun, count == 1 ? u"" : u"s");
}

QString describeSize(qint64 bytes)
{
    return bytes == 1 ? u"1 byte"_s : english().formattedDataSize(bytes, 1).remove(u".0"_s);
}

QString capitalized(QString text)
{
    if (!text.isEmpty())
        text[0] = text[0].toUpper();
    return text;
}

QString excerpt(QStringView text, qsizetype longest)
{
    if (longest > 0 && text.size() > longest && text[longest].isLowSurrogate())
        --longest;
    QString line = withoutControlCodes(text.left(longest).toString());
    line.replace(u'\n', u'␊').replace(u'\r', u'␍');
    return text.size() > longest ? line + u'…' : line;
}

QString withoutControlCodes(QString text)
{
    constexpr char16_t ControlPictures = 0x2400;
    for (qsizetype i = 0; i < text.size(); ++i) {
        const QChar c = text.at(i);
        const bool endsLine = c == u'\n' || (c == u'\r' && i + 1 < text.size() && text.at(i + 1) == u'\n');
        if (c.category() != QChar::Other_Control || c == u'\t' || endsLine)
            continue;
        text[i] = c < u' ' ? QChar(ControlPictures + c.unicode()) : QChar(QChar::ReplacementCharacter);
    }
    return text;
}

} // namespace redial
