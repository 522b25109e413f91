#include "core/json/json_path.h"

#include "core/json/json_path_evaluator.h"
#include "core/json/json_path_parser.h"

namespace redial {

Result<JsonPath> JsonPath::parse(QStringView text)
{
    Word rest{text};
    Result<JsonPath> path = take(rest);
    if (path && !rest.text.isEmpty())
        return std::unexpected(
            rest.problem(u"Unexpected \"%1\" after the path; remove it"_s.arg(excerpt(rest.text))));
    return path;
}

Result<JsonPath> JsonPath::take(Word &text)
{
    Result<jsonpath::Query> query = jsonpath::takeQuery(text);
    if (!query)
        return std::unexpected(query.error());
    return JsonPath(std::make_shared<jsonpath::Query>(std::move(*query)));
}

bool JsonPath::isSingular() const
{
    return m_query->isSingular();
}

Result<std::vector<JsonValue>> JsonPath::select(JsonValue root) const
{
    return jsonpath::evaluate(*m_query, root);
}

} // namespace redial
