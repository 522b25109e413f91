#pragma once

#include <QApplication>
#include <QDeadlineTimer>

namespace redial::ui {

/// Makes a double click count once, for buttons that send a request.
class SingleClick
{
public:
    bool accept()
    {
        if (!m_quiet.hasExpired())
            return false;
        m_quiet.setRemainingTime(QApplication::doubleClickInterval());
        return true;
    }

private:
    QDeadlineTimer m_quiet;
};

} // namespace redial::ui
