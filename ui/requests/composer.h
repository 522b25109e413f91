#pragma once

#include "ui/models/draft.h"
#include "ui/models/field_model.h"
#include "ui/widgets/tab_panel.h"

class QCheckBox;

namespace redial::ui {

class BodyEditor;
class PathField;

/// The request's parameters, headers, body and options.
class Composer : public TabPanel
{
    Q_OBJECT

public:
    Composer();

    void load(const Draft &draft);
    void store(Draft &draft) const;

    const QList<Field> &parameters() const { return m_parameters->fields(); }
    void followUrl(const QString &url);
    void showPart(RequestPart part);

signals:
    void changed();
    void parametersEdited();
    void failed(const QString &message);

private:
    QWidget *addFieldPage(const QString &title, const QString &name, FieldModel *model);
    void updateTitles();

    FieldModel *m_parameters;
    FieldModel *m_headers;
    BodyEditor *m_body;
    QCheckBox *m_followRedirects;
    QCheckBox *m_verifyTls;
    PathField *m_authorities;
    QWidget *m_parametersPage;
    QWidget *m_headersPage;
    QWidget *m_optionsPage;
};

} // namespace redial::ui
