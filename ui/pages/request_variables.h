#pragma once

#include "ui/documents/workspace.h"
#include "ui/widgets/variable_source.h"

namespace redial::ui {

/// What variables mean for one request of a document, as the session that would send it resolves them.
class RequestVariables : public VariableSource
{
    Q_OBJECT

public:
    RequestVariables(Workspace &workspace, const Document &document, QObject *parent);

    /// -1: the file as a whole.
    void setRequest(qsizetype request);

    QStringList names() const override;
    Meaning meaningOf(const QString &name) const override;
    /// The text with the variables that are known, and are not secret, filled in.
    QString filled(const QString &text) const;
    /// Whether the URL is on the built-in server, by its own name or through another variable.
    bool namesLab(const QString &url) const;

private:
    void forget();
    /// The document may have lost the request before its page has said so.
    qsizetype validRequest() const;
    const VariableInfo &infoOf(const QString &name) const;

    Workspace &m_workspace;
    const Document &m_document;
    qsizetype m_request = -1;
    /// Fields ask on every paint.
    mutable QHash<QString, VariableInfo> m_known;
};

} // namespace redial::ui
