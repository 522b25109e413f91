#pragma once

#include <QTimer>

#include <functional>

namespace redial::cli {

/// On a terminal, the last line of standard error, which is redrawn as time passes. Elsewhere it is nothing.
class StatusLine
{
public:
    /// `text` may give nothing.
    explicit StatusLine(std::function<QString()> text);
    ~StatusLine() { erase(); }
    Q_DISABLE_COPY_MOVE(StatusLine)

    /// Makes way for other output. The line comes back by itself.
    void erase();

private:
    void draw();

    std::function<QString()> m_text;
    QTimer m_tick;
    bool m_shown = false;
};

} // namespace redial::cli
