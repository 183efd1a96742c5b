;;; form
(comment) @comment
";" @optional
(c_style_for_statement ";" @keep)
(case_item ";;" @optional)
(function_definition ["function" "(" ")"] @optional)
(command_substitution ["`" "$(" ")"] @optional)
((command_substitution "`") @verbatim (#match? @verbatim "\\\\"))
[(string) (heredoc_body) (concatenation) (expansion) (variable_assignment)] @verbatim
(string [(simple_expansion) (expansion) (command_substitution) (arithmetic_expansion)] @hole)
(heredoc_body [(simple_expansion) (expansion)] @hole)
(concatenation (_) @hole)
(variable_assignment (_) @hole)
(expansion [(variable_name) (subscript) (simple_expansion) (expansion) (string)] @hole)
; A here-document's first line can begin before the node for its body does.
(heredoc_redirect) @heredoc
(heredoc_redirect (_) @hole)
(function_definition) @definition

;;; names
(function_definition) @movable
; A local is seen by every function that its own function calls.
(function_definition) @scope @function @dynamic
(word) @mention
((command name: (_) @_name argument: (word) @variable)
  (#any-of? @_name "read" "mapfile" "readarray" "getopts" "trap"))
(variable_name) @variable
(command_name (word) @variable)
(function_definition name: (word) @declared @variable)
(declaration_command "local" [(variable_name) @binding (variable_assignment name: (_) @binding)])
(variable_assignment name: (variable_name) @global)
(for_statement variable: (_) @global)
; The environment is read by other programs.
(declaration_command "export") @fixed
((declaration_command (word) @_flag) @fixed (#match? @_flag "x"))
(command (variable_assignment name: (_) @fixed))
((variable_name) @fixed
  (#match? @fixed "^(IFS|\\w*PATH|HOME|LANG|LC_\\w+|TZ|TMPDIR|PS\\d|OPT\\w+|REPLY|\\w*_(proxy|PROXY)|\\w*FLAGS|CC|TERM|EDITOR|SHELL|USER|(BASH|GIT|AWS|LD|PG|DOCKER)\\w*)$"))
((expansion (variable_name) @defaulted) @_whole (#match? @_whole "^..\\w+:?[-=?]"))
