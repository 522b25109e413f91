#pragma once

#include <QStringList>

namespace redial::ui {

/// One step of a fault script in the parts that its row edits, valid or not.
struct StepText {
    QString action;
    QString repeats;
    QString delay;
    /// Headers and the body, as written.
    QString words;

    static StepText read(const QString &step);
    QString text() const;
    bool operator==(const StepText &) const = default;
};

/// The steps as they are written. None for a blank script.
QStringList stepsOf(const QString &script);

} // namespace redial::ui
