#pragma once

#include <QtGlobal>

#include <algorithm>

namespace redial::ui {

/// How many items two sequences share at their start, and then at their end. The two never overlap.
struct CommonEnds {
    qsizetype head = 0;
    qsizetype tail = 0;
};

template <typename Sequence>
CommonEnds commonEnds(const Sequence &a, const Sequence &b)
{
    const qsizetype head = std::ranges::mismatch(a, b).in1 - a.begin();
    return {head, std::mismatch(a.rbegin(), a.rend() - head, b.rbegin(), b.rend() - head).first - a.rbegin()};
}

} // namespace redial::ui
