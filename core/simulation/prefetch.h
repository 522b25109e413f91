#pragma once

#include <cstddef>
#include <initializer_list>

namespace redial {

/// Asks for up to 128 bytes that will soon be read, where the compiler has a way to.
inline void prefetch([[maybe_unused]] const void *start, [[maybe_unused]] std::size_t size)
{
#ifdef __GNUC__
    for (const std::size_t offset : {std::size_t{0}, size / 2, size - 1})
        __builtin_prefetch(static_cast<const char *>(start) + offset);
#endif
}

} // namespace redial
