#pragma once

#include "core/checks/check.h"
#include "core/json/json_compare.h"
#include "core/json/json_document.h"
#include "core/json/json_path.h"

#include <QRegularExpression>

namespace redial {

struct Check::Parsed {
    enum class Subject { Status, Header, Body, Duration, Attempts, Path };
    enum class Operator { Compare, Contains, Matches, Exists };

    QString text;
    Kind kind = Kind::Expect;
    /// Only a capture has one.
    QString captureName;

    Subject subject = Subject::Status;
    QByteArray headerName;
    std::optional<JsonPath> path;

    Operator operation = Operator::Exists;
    Comparison comparison = Comparison::Equal;

    /// The value as UTF-8, without its quotes.
    std::string valueText;
    /// The value as JSON, where bare text is a string.
    std::optional<JsonDocument> valueJson;
    Duration valueDuration{};
    QRegularExpression pattern;

    bool testsEquality() const
    {
        return operation == Operator::Compare
               && (comparison == Comparison::Equal || comparison == Comparison::NotEqual);
    }
    bool testsOrder() const { return operation == Operator::Compare && !testsEquality(); }
};

/// Reads the subject that `rest` starts with, and leaves in `rest` what follows it.
std::optional<Diagnostic> readSubject(Check::Parsed &check, Word &rest);

} // namespace redial
