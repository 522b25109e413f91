#pragma once

#include "ui/models/field_model.h"
#include "ui/pages/document_page.h"
#include "ui/widgets/tab_panel.h"

namespace redial::ui {

class AuthEditor;
class BodyEditor;
class ChecksEditor;
class OptionsEditor;
class SourcePane;
class TextLabel;
class VariableSource;

/// The tabs that edit a form, and the text that it is a view of. Most are made when first shown.
class Composer : public TabPanel
{
    Q_OBJECT

public:
    /// Defaults have headers, auth and options, and no more.
    enum class Subject { Request, Defaults };

    Composer(Subject subject, RequestForm &form, Document &document, VariableSource &variables);

    /// Shows the form as it now stands. `request` is its place in the document, or -1.
    void load(qsizetype request);
    void setInheritance(const PageInheritance &inheritance);
    /// The form's URL was typed in.
    void followUrl();
    void setCheckResults(const QList<CheckResult> &results);

    QWidget *addFieldPage(const QString &title, const QString &name, FieldModel *model,
                          QWidget *footer = nullptr);
    /// The last tab, added once the others are.
    void addSourcePage();
    /// Does nothing for a part that has no tab.
    void showPart(SendProblem::Part part);
    void showLine(int line);
    /// The body if there is one, unless the user has chosen a tab that suits any request.
    void showLikelyPage();
    /// With the focus in it.
    void showSource();
    bool showsSource() const { return currentPage() == m_sourcePage; }
    bool showsLongPart() const
    {
        const SendProblem::Part part = m_pages.key(currentPage(), SendProblem::Part::Url);
        return part != SendProblem::Part::Url && part != SendProblem::Part::Headers;
    }

signals:
    void edited();
    void pollAdded();
    void requestEntered(qsizetype request);
    void failed(const QString &message);

private:
    QWidget *makeBody();
    QWidget *makeAuth();
    QWidget *makeChecks();
    QWidget *makeOptions();
    void showInheritance();
    void updateTitles();

    RequestForm &m_form;
    Document &m_document;
    VariableSource &m_variables;
    qsizetype m_request = -1;
    PageInheritance m_inheritance;
    QList<CheckResult> m_results;

    FieldModel *m_parameters;
    FieldModel *m_headers;
    TextLabel *m_inheritedHeaders;
    BodyEditor *m_body = nullptr;
    AuthEditor *m_auth = nullptr;
    ChecksEditor *m_checks = nullptr;
    OptionsEditor *m_options = nullptr;
    SourcePane *m_source = nullptr;

    QHash<SendProblem::Part, QWidget *> m_pages;
    QWidget *m_sourcePage = nullptr;
};

} // namespace redial::ui
