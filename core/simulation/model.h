#pragma once

#include "core/base/duration.h"
#include "core/base/names.h"

#include <span>

namespace redial {

enum class ModelKind { Flaky, Outage, Overload, RateLimit, Layers, Contention };

/// The world that clients meet. Times are seconds, and shares are percentages. docs/simulator.md has each
/// kind's assumptions.
struct Model {
    ModelKind kind = ModelKind::Flaky;

    double clients = 1000;
    double runs = 10;
    /// Over which clients arrive.
    double spread = 0;
    double latency = 0.05;
    double failureRate = 30;
    double outage = 0;
    /// Requests a second.
    double capacity = 100;
    double window = 1;
    double workers = 10;
    double service = 0.1;
    double queue = 1000;
    /// Times the usual rate of arrivals.
    double spike = 1;
    double spikeAt = 20;
    double spikeFor = 5;
    double layers = 1;

    /// What the server can answer in a second, if it has a limit.
    std::optional<double> requestsPerSecond() const;
    /// From when to when the outage or the spike lasts, if there is one.
    std::optional<std::pair<double, double>> trouble() const;
};

/// A number of a model that a user can set. Files, options and sliders are all driven by these.
struct Parameter {
    enum class Unit { Count, Seconds, Percent, Factor };

    QStringView name;
    double Model::*member;
    Unit unit;
    double least;
    double most;
    QStringView meaning;

    /// A problem's message starts with the name.
    Result<double> parse(QStringView text) const;
    /// What parse() reads back.
    QString text(double value) const;
};

/// A kind of model, as it is first offered.
struct ModelScenario {
    QStringView name;
    QString summary;
    Model model;
    /// The names of those that it has.
    QStringList parameters;
    QStringList policies;

    /// With a message that names the choices if it has none of that name.
    Result<const Parameter *> parameter(QStringView name) const;
};

std::span<const ModelScenario> modelScenarios();
const ModelScenario &scenarioOf(ModelKind kind);
Result<const ModelScenario *> findScenario(QStringView name);

} // namespace redial
