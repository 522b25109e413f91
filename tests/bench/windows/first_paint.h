#pragma once

#include <QApplication>
#include <QTimer>
#include <QWidget>

#include <cstdio>

namespace redial::bench {

/// Shows the window, prints a line once its first frame is done, and then idles.
inline int showAndReport(QWidget &window)
{
    class Watcher : public QObject
    {
        bool eventFilter(QObject * /*object*/, QEvent *event) override
        {
            if (event->type() == QEvent::Paint) {
                QCoreApplication::instance()->removeEventFilter(this);
                QTimer::singleShot(0, [] { std::fputs("painted\n", stdout), std::fflush(stdout); });
            }
            return false;
        }
    } watcher;
    QCoreApplication::instance()->installEventFilter(&watcher);
    window.show();
    return QApplication::exec();
}

} // namespace redial::bench
