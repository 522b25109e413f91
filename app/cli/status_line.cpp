#include "app/cli/status_line.h"

#include "app/cli/console.h"
#include "core/base/text.h"

namespace redial::cli {

StatusLine::StatusLine(std::function<QString()> text) : m_text(std::move(text))
{
    QObject::connect(&m_tick, &QTimer::timeout, &m_tick, [this] { draw(); });
    if (errorIsTerminal())
        m_tick.start(std::chrono::milliseconds(100));
}

void StatusLine::erase()
{
    if (std::exchange(m_shown, false))
        printError("\r\x1b[K");
}

void StatusLine::draw()
{
    // A line that wrapped could not be erased.
    constexpr qsizetype Longest = 78;
    if (const QString text = m_text(); !text.isEmpty()) {
        printError(u"\r\x1b[K"_s + coloured(Colour::Dim, excerpt(text, Longest)));
        m_shown = true;
    }
}

} // namespace redial::cli
