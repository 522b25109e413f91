#pragma once

#include "ui/pages/document_page.h"

namespace redial::ui {

class Composer;
class FieldModel;
class RetryPanel;
class TextLabel;

/// What the requests of a file, or of all the files under a folder, inherit.
class DefaultsPage : public DocumentPage
{
    Q_OBJECT

public:
    DefaultsPage(Workspace &workspace, SharedDocument document);

    /// The folder or file that they are for.
    Place place() const override;

protected:
    void load() override;
    void showInheritance() override;

private:
    void store();

    /// Only its headers and settings are used.
    RequestForm m_form;
    FieldModel *m_policies;
    TextLabel *m_heading;
    TextLabel *m_note;
    Composer *m_composer;
    RetryPanel *m_retry;
};

} // namespace redial::ui
