#pragma once

#include "core/run/attempt.h"

#include <QStackedWidget>

class QStandardItemModel;

namespace redial::ui {

class TextLabel;

/// What each of an attempt's checks expected, against what it found.
class ChecksView : public QStackedWidget
{
    Q_OBJECT

public:
    ChecksView();

    void showAttempt(const Attempt &attempt);

    /// "3 passed", "1 failed", or nothing if there were no checks.
    static QString remarkOn(const QList<CheckResult> &results);

private:
    QStandardItemModel *m_rows;
    QWidget *m_tablePage;
    TextLabel *m_note;
};

} // namespace redial::ui
