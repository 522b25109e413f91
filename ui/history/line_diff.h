#pragma once

#include <QByteArrayView>
#include <QList>

namespace redial::ui {

using Lines = QList<QByteArrayView>;

/// A line that two texts share, by its place in each.
struct SharedLine {
    qsizetype before = 0;
    qsizetype after = 0;
};

/// Takes about half a second.
inline constexpr qint64 UsualDiffEffort = 20'000'000;

/// In the order of both texts. They are as many as there can be, unless finding those takes too long; they
/// are then fewer, so a diff made from them is longer than it need be, and still right.
QList<SharedLine> sharedLines(const Lines &before, const Lines &after,
                              qint64 mostComparisons = UsualDiffEffort);

} // namespace redial::ui
