#pragma once

#include <QStringList>

#include <functional>

class QWidget;

namespace redial::ui {

struct Question {
    QString label;
    QString initial;
    bool isSecret = false;
};

/// Asks in a dialog over the parent's window, and returns at once. `accept` gets the answers, and gives an
/// error to show in the dialog, or nothing to close it. It is not called if the user backs out.
void askFor(QWidget *parent, const QString &title, const QString &acceptTitle,
            const QList<Question> &questions, std::function<QString(const QStringList &answers)> accept);

/// A dialog of the same look that only tells.
void tell(QWidget *parent, const QString &title, const QStringList &paragraphs);

} // namespace redial::ui
