def render(moment, screen):
    return "todo"
