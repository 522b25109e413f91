#pragma once

#include "core/base/secrets.h"

#include <optional>
#include <vector>

namespace redial {

/// What excerpt() puts where it cuts.
inline constexpr QByteArrayView CutMark = "…";

/// Bytes with one layer of percent, backslash and HTML escapes undone, and the way back to their source.
class Unescaped
{
public:
    /// As in a URL that is quoted in JSON that is quoted in JSON.
    static constexpr int MostLayers = 3;

    /// Empty if there is nothing to undo. An escape that was cut short is dropped.
    static std::optional<Unescaped> of(QByteArrayView source, Secrets::Ending ending);

    const QByteArray &bytes() const { return m_bytes; }
    qsizetype sourceOf(qsizetype position) const;

private:
    /// Where an escape ends, here and in the source.
    struct Landmark {
        qsizetype here = 0;
        qsizetype source = 0;
    };

    QByteArray m_bytes;
    std::vector<Landmark> m_landmarks;
};

} // namespace redial
