def phone_fragment(moment, player, character):
    return "todo"
