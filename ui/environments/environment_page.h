#pragma once

#include <QWidget>

class QPushButton;
class QToolButton;

namespace redial::ui {

class Banner;
class EnvironmentDraft;
class EnvironmentList;
class FormTable;
class TextLabel;
class VariableModel;

/// Edits a folder's environments. Nothing is written before save(), so a value that is about to be ticked as
/// secret never passes through the public file.
class EnvironmentPage : public QWidget
{
    Q_OBJECT

public:
    explicit EnvironmentPage(const QString &folder);

    bool isModified() const { return m_isModified; }
    /// If it fails, the page says why, and the edits stay.
    bool save();
    void select(const QString &environment);

signals:
    void modifiedChanged();
    void saved();

protected:
    /// Secrets are masked again when the page is left.
    void hideEvent(QHideEvent *event) override;

private:
    QWidget *makeDetail();
    void showEnvironment();
    void showModified();
    /// False if there is none.
    bool showTrouble();
    bool showFirstBadName();

    EnvironmentDraft *m_draft;
    VariableModel *m_model;
    Banner *m_banner;
    EnvironmentList *m_list;
    TextLabel *m_title;
    TextLabel *m_hint;
    QToolButton *m_reveal;
    QPushButton *m_discard;
    QPushButton *m_save;
    FormTable *m_table;
    QWidget *m_content = nullptr;
    bool m_isModified = false;
};

} // namespace redial::ui
