"""Players that learn a game from its encoding. numpy is loaded only once one is used."""
