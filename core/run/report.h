#pragma once

#include "core/run/run_record.h"

class QIODevice;

namespace redial {

class JsonWriter;

/// With no query: one often holds a token, and reports get shared.
QString reportedUrl(const QUrl &url);

/// What the colour of an attempt says, in the window and in reports.
enum class AttemptGrade { InFlight, Succeeded, Rejected, ServerError, Lost, Cancelled };
AttemptGrade gradeOf(const Attempt &attempt);

/// Adds all but the outcome to an open object, unmasked. `body` takes the place of the response's own.
/// False if the body could not be read.
[[nodiscard]] bool writeRunFields(JsonWriter &json, const RunRecord &record, const BodyStore *body = nullptr);

/// The run as one JSON document. Its credentials are masked, but the body is as it came. False if writing
/// failed.
[[nodiscard]] bool writeJsonReport(QIODevice &output, const RunRecord &record);

/// A row for each attempt. No cell holds text from the server, so none can be a formula.
[[nodiscard]] bool writeCsvReport(QIODevice &output, const RunRecord &record);

} // namespace redial
