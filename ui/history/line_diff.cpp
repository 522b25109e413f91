#include "ui/history/line_diff.h"

#include <QHash>
#include <QSet>

#include <dtl/dtl.hpp>

namespace redial::ui {
namespace {

/// The lines of one text that the other has too. Leaving out the rest changes no result, and makes the
/// usual case quick: the same structure, with new values throughout.
struct Candidates {
    /// Equal lines have equal codes.
    std::vector<qsizetype> codes;
    std::vector<qsizetype> places;
};

using LineCodes = QHash<QByteArrayView, qsizetype>;

Candidates candidatesIn(const Lines &lines, const LineCodes &shared)
{
    Candidates candidates;
    for (qsizetype place = 0; place < lines.size(); ++place) {
        if (const auto code = shared.constFind(lines[place]); code != shared.cend()) {
            candidates.codes.push_back(*code);
            candidates.places.push_back(place);
        }
    }
    return candidates;
}

/// dtl cannot be stopped, but it finishes at once when all lines seem equal.
struct TiringComparison {
    qint64 *left = nullptr;

    bool impl(qsizetype a, qsizetype b) const { return --*left < 0 || a == b; }
};

} // namespace

QList<SharedLine> sharedLines(const Lines &before, const Lines &after, qint64 mostComparisons)
{
    const QSet<QByteArrayView> inAfter(after.begin(), after.end());
    LineCodes codes;
    for (qsizetype place = 0; place < before.size(); ++place) {
        if (inAfter.contains(before[place]))
            codes.insert(before[place], place);
    }
    const Candidates a = candidatesIn(before, codes);
    const Candidates b = candidatesIn(after, codes);

    dtl::Diff<qsizetype, std::vector<qsizetype>, TiringComparison> diff(a.codes, b.codes,
                                                                        TiringComparison{&mostComparisons});
    diff.compose();

    QList<SharedLine> shared;
    std::size_t inA = 0;
    std::size_t inB = 0;
    for (const auto &[code, edit] : diff.getSes().getSequence()) {
        if (edit.type == dtl::SES_COMMON && a.codes[inA] == b.codes[inB])
            shared.append({a.places[inA], b.places[inB]});
        inA += edit.type == dtl::SES_ADD ? 0 : 1;
        inB += edit.type == dtl::SES_DELETE ? 0 : 1;
    }
    return shared;
}

} // namespace redial::ui
