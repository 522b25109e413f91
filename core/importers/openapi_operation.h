#pragma once

#include "core/importers/openapi_examples.h"

namespace redial {

/// Makes a request of one operation's parameters and body.
class ApiOperation
{
public:
    ApiOperation(ApiReferences &references, const LooseJson &operation);

    /// `shared` are the path's parameters. `consumes` is Swagger 2's list for the whole document.
    RequestForm request(const QString &url, const LooseJson &shared, const LooseJson &consumes);
    /// A value for each variable in its path.
    const QList<Field> &pathVariables() const { return m_pathVariables; }

private:
    void addParameter(const LooseJson &parameter);
    QList<Field> rowsOf(const LooseJson &parameter);
    void addBody(const LooseJson &content);
    void setBody(const QString &type, const LooseJson &media);
    QList<Field> fieldsOf(const LooseJson &media);
    Field fileField(const QString &name);

    ApiReferences &m_references;
    ApiExamples m_examples;
    LooseJson m_operation;
    QString m_consumed;
    RequestForm m_form;
    QStringList m_cookies;
    QList<Field> m_pathVariables;
};

} // namespace redial
