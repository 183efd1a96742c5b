;;; form
(comment) @comment @leading
; Docker obeys these only above every other line, and another escape changes how lines join.
((comment) @directive @pinned (#match? @directive "(?i)^#\\s*(syntax|escape|check)\\s*="))
((comment) @unsure (#match? @unsure "(?i)^#\\s*escape\\s*="))
((source_file (_) @instruction) (#not-match? @instruction "^#|^\\w+\\s+\\[\\s*\""))
(json_string) @verbatim
(line_continuation) @optional
; A here-document, and a value given without `=`, keep their spaces.
((source_file (_) @verbatim) (#match? @verbatim "^\\w[^<]*<<|^(?i:env|label)\\s+[^\\s=\\\\]+\\s(?!\\s*[\\w/.:$-]+\\s*$)|^(?i:workdir|maintainer)"))
(run_instruction (heredoc_block (heredoc_content) @verbatim) @hole)
(from_instruction as: (_) @title) @definition

;;; embeds
; Even in a comment, a substitution runs as the shell reads the here-document.
((run_instruction (shell_command) @_command (heredoc_block (heredoc_content) @code.shell))
  (#match? @_command "^<<\\w+( (ba)?sh)?$") (#not-match? @code.shell "^\\s*#!|#.*[$`]"))
