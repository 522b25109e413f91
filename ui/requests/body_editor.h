#pragma once

#include "ui/models/field_model.h"

#include <QWidget>

class QButtonGroup;
class QStackedWidget;

namespace redial::ui {

class CodeEditor;
class FormTable;
class PathField;
class VariableSource;

/// A request's body. What is typed for one kind is kept while another is chosen.
class BodyEditor : public QWidget
{
    Q_OBJECT

public:
    explicit BodyEditor(VariableSource &variables);

    /// With only the parts that its kind uses.
    BodySpec body() const;
    /// Emits nothing.
    void setBody(const BodySpec &body);
    BodyKind kind() const;

signals:
    void changed();
    void failed(const QString &message);

private:
    void showKind();
    void offerFileChooser(const QModelIndex &index);

    QButtonGroup *m_kinds;
    QStackedWidget *m_pages;
    QWidget *m_nothing;
    CodeEditor *m_text;
    FieldModel *m_fields;
    FormTable *m_table;
    PathField *m_file;
};

} // namespace redial::ui
