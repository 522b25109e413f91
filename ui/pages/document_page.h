#pragma once

#include "ui/documents/workspace.h"

#include <QWidget>

class QSplitter;

namespace redial::ui {

class Banner;
class RequestVariables;

/// What a page inherits, with the words for where each part comes from.
struct PageInheritance : Inheritance {
    QString root;

    /// "api/_defaults.http"
    QString origin(const QString &file) const;
};

/// A page whose form edits a document. It keeps the two in step, and deals with saving and outside changes.
class DocumentPage : public QWidget
{
    Q_OBJECT

public:
    Workspace &workspace() const { return m_workspace; }
    Document &document() const { return *m_document; }
    const SharedDocument &sharedDocument() const { return m_document; }

    virtual Place place() const = 0;
    /// Says why in the page if it could not.
    bool save();
    void showError(const QString &message);
    Banner &banner() const { return *m_banner; }

protected:
    DocumentPage(Workspace &workspace, SharedDocument document);

    /// Has the form show what the document now says.
    virtual void load() = 0;
    virtual void showInheritance() {}
    /// Runs an edit of the document that the form shows already.
    void write(const std::function<void()> &edit);

    /// Puts the banners between the two.
    void arrange(QWidget *top, QWidget *body);
    RequestVariables &variables() const { return *m_variables; }
    /// From all the levels, or from those above the document.
    enum class Levels { All, Above };
    PageInheritance inheritance(Levels levels) const;

    void showEvent(QShowEvent *event) override;

private:
    void showConflict();

    Workspace &m_workspace;
    SharedDocument m_document;
    RequestVariables *m_variables;
    Banner *m_banner;
    Banner *m_conflict;
    bool m_writing = false;
};

/// The name is the key under which the window stores its sizes.
QSplitter *makeKeptSplitter(const QString &name, Qt::Orientation orientation, QWidget *first, QWidget *second,
                            const QList<int> &sizes);

} // namespace redial::ui
