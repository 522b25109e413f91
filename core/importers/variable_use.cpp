#include "core/importers/variable_use.h"

#include "core/execution/template_text.h"

namespace redial {

QStringList variablesIn(const QString &text)
{
    QStringList names;
    for (auto found = findReference(text); found; found = findReference(text, found->end)) {
        if (!found->isEscaped)
            names.append(found->name.toString().remove(u'%'));
    }
    return names;
}

QSet<QString> variablesUsedIn(const ImportedFile &file)
{
    QStringList names;
    const auto inSettings = [&names](const Settings &settings) {
        for (const QString &value : settings.auth.value_or(AuthSpec()).values)
            names += variablesIn(value);
    };
    inSettings(file.defaults.settings);
    for (const ImportedRequest &request : file.requests) {
        const RequestForm &form = request.form;
        inSettings(form.settings);
        names += variablesIn(form.url) + variablesIn(QString::fromUtf8(form.body.text));
        for (const Field &field : form.headers + form.body.fields)
            names += variablesIn(field.value);
    }
    return {names.begin(), names.end()};
}

QSet<QString> variablesSetIn(const ImportedFile &file)
{
    QSet<QString> names;
    for (const Field &variable : file.variables)
        names.insert(variable.name);
    for (const ImportedRequest &request : file.requests) {
        for (const CheckLine &check : request.form.checks) {
            if (check.kind == CheckLine::Kind::Capture)
                names.insert(check.text.section(u' ', 0, 0));
        }
    }
    return names;
}

void noteMissingVariables(Collection &collection)
{
    QSet<QString> used;
    QSet<QString> set;
    for (const ImportedFile &file : std::as_const(collection.files)) {
        used += variablesUsedIn(file);
        set += variablesSetIn(file);
    }
    for (const Environment &environment : std::as_const(collection.environments)) {
        for (const EnvironmentVariable &variable : environment.variables)
            set.insert(variable.name);
    }
    QStringList missing = (used - set).values();
    missing.removeIf([](const QString &name) { return name.startsWith(u'$'); });
    missing.sort();
    if (!missing.isEmpty())
        collection.notes.prepend(
            {u"variables"_s, u"these need values in an environment: "_s + excerpt(missing.join(u", "), 400)});
}

} // namespace redial
