"""What morrow does. Each feature is a pure plan and the action that carries it out."""
