#pragma once

#include "core/checks/check.h"
#include "core/httpfile/request_form.h"

#include <QWidget>

class QLineEdit;
class QToolButton;

namespace redial::ui {

class CheckModel;
class FormTable;
class VariableSource;

/// A request's `@expect`, `@until` and `@capture` lines as rows, each with its fault or its latest result.
class ChecksEditor : public QWidget
{
    Q_OBJECT

public:
    ChecksEditor();

    /// Text that the user has not touched is exactly as it was set.
    QList<CheckLine> checks() const;
    /// Emits nothing, and leaves an edit in progress alone if these are the checks that it already has.
    void setChecks(const QList<CheckLine> &checks);
    void setVariables(VariableSource *source);
    /// Each shows in the rows that have its text, until the next call.
    void setResults(const QList<CheckResult> &results);

signals:
    void changed();
    void pollAdded();
    void textClicked(QPrivateSignal tag);

private:
    /// `part` is selected, to be typed over.
    QToolButton *makeStarter(const QString &title, const CheckLine &line, const QString &part);
    void offerKinds(const QModelIndex &index);
    void suggestIn(QLineEdit *editor, const QModelIndex &index);

    CheckModel *m_model;
    FormTable *m_table;
};

} // namespace redial::ui
