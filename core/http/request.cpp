#include "core/http/request.h"

#include <algorithm>
#include <array>

namespace redial {

qint64 RequestBody::sizeOf(const Piece &piece)
{
    const auto *file = std::get_if<FileSnapshot>(&piece);
    return file ? file->size : std::get<QByteArray>(piece).size();
}

qint64 RequestBody::size() const
{
    qint64 total = 0;
    for (const Piece &piece : pieces)
        total += sizeOf(piece);
    return total;
}

bool isIdempotent(QByteArrayView method)
{
    constexpr std::array<QByteArrayView, 6> Methods{"GET", "HEAD", "OPTIONS", "TRACE", "PUT", "DELETE"};
    return std::ranges::contains(Methods, method);
}

} // namespace redial
