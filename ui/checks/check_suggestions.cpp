#include "ui/checks/check_suggestions.h"

#include "core/base/text.h"
#include "core/checks/check.h"

#include <QCoreApplication>

namespace redial::ui {
namespace {

class CheckWords
{
    Q_DECLARE_TR_FUNCTIONS(CheckWords)

public:
    /// Each word ends in a space if more must follow it.
    using List = QList<CheckSuggestion>;

    /// `words` are those that are complete.
    static List after(const QStringList &words, bool captures)
    {
        if (words.isEmpty())
            return subjects();
        const bool isHeader = sameWord(words.first(), u"header");
        const qsizetype subjectSize = isHeader ? 2 : 1;
        if (words.size() < subjectSize)
            return headers();
        if (captures)
            return {};
        if (words.size() == subjectSize)
            return operators(words.join(u' '));
        const bool compares = words.size() == subjectSize + 1 && !words.last().front().isLetter();
        return compares && sameWord(words.first(), u"status") ? statuses() : List();
    }

private:
    static List subjects()
    {
        return {{"status ", tr("The status code")},
                {"$.", tr("A JSONPath, such as $.items[0].id")},
                {"header ", tr("A header, by its name")},
                {"body ", tr("The whole body, as text")},
                {"duration ", tr("How long the attempt took")},
                {"attempts ", tr("How many attempts were made")}};
    }

    static List headers()
    {
        return {{"Content-Type "},   {"Location "},    {"ETag "},      {"Cache-Control "},
                {"Content-Length "}, {"Retry-After "}, {"Set-Cookie "}};
    }

    static List operators(const QString &subject)
    {
        List all{{"== ", tr("Is")},
                 {"!= ", tr("Is not")},
                 {"< ", tr("Is less than")},
                 {"<= ", tr("Is at most")},
                 {"> ", tr("Is more than")},
                 {">= ", tr("Is at least")},
                 {"contains ", tr("Has this in it")},
                 {"matches ", tr("Fits a regular expression")},
                 {"exists", tr("Is there at all")}};
        // The parser alone knows which go with which subject. Zero is a number and a duration.
        all.removeIf([&subject](const CheckSuggestion &choice) {
            const QString sample =
                subject + u' ' + choice.word + (choice.word.endsWith(u' ') ? u"0"_s : QString());
            return !Check::parse(sample, Check::Kind::Expect);
        });
        return all;
    }

    static List statuses()
    {
        return {
            {"200", "OK"},          {"201", "Created"},          {"202", "Accepted"},  {"204", "No Content"},
            {"400", "Bad Request"}, {"401", "Unauthorized"},     {"403", "Forbidden"}, {"404", "Not Found"},
            {"409", "Conflict"},    {"429", "Too Many Requests"}};
    }
};

} // namespace

QList<CheckSuggestion> suggestForCheck(const QString &typed, CheckLine::Kind kind)
{
    const bool captures = kind == CheckLine::Kind::Capture;
    const qsizetype subjectStart = captures ? typed.indexOf(u'=') + 1 : 0;
    if (captures && subjectStart == 0)
        return {};
    const qsizetype wordStart = std::max(typed.lastIndexOf(u' ') + 1, subjectStart);
    const QString begun = typed.sliced(wordStart);
    const QStringList words = typed.first(wordStart).sliced(subjectStart).split(u' ', Qt::SkipEmptyParts);

    QList<CheckSuggestion> fitting;
    for (const CheckSuggestion &choice : CheckWords::after(words, captures)) {
        // A word that is whole needs no help.
        if (sameWord(choice.word.trimmed(), begun))
            return {};
        if (choice.word.startsWith(begun, Qt::CaseInsensitive))
            fitting.append({choice.word.trimmed(), choice.meaning, typed.first(wordStart) + choice.word});
    }
    return fitting;
}

} // namespace redial::ui
