#pragma once

#include "core/simulation/crowd.h"

namespace redial {

/// The server's side of a model.
class ModelServer
{
public:
    ModelServer(const Model &model, Crowd &crowd) : model(model), crowd(crowd) {}
    virtual ~ModelServer() = default;
    Q_DISABLE_COPY_MOVE(ModelServer)

    /// An attempt has begun. The server answers it, or schedules a stage of its own.
    virtual void receive(Crowd::CallId id, Duration now) = 0;
    virtual void resume(Crowd::CallId /*id*/, Duration /*now*/, EventQueue::Stage /*stage*/) {}
    /// A client's call that began at `start` has succeeded.
    virtual void noteSuccess(Duration /*start*/, Duration /*now*/) {}
    virtual std::optional<Duration> recovery() const { return std::nullopt; }
    /// Whether one request can change the answer to another.
    virtual bool remembers() const { return true; }

protected:
    const Model &model;
    Crowd &crowd;
};

std::unique_ptr<ModelServer> makeServer(const Model &model, Crowd &crowd);

} // namespace redial
