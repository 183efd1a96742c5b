;;; form
(comment) @comment
((comment) @directive
  (#match? @directive "^#\\s*(typed:|warn_indent:|shareable_constant_value:|standard:|steep:|:reek:|:nocov:|-\\*-|@rbs|@type\\s)|^#[:|] |^#\\\\"))
; Ruby reads these on a file's first two lines only.
((comment) @directive @pinned (#match? @directive "^#!|^#.*coding[:=]"))
[";" (empty_statement)] @optional
(then "then" @optional)
(argument_list ["(" ")"] @optional)
(method_parameters ["(" ")"] @optional)
((method_parameters) @optional (#eq? @optional "()"))
(_ condition: (parenthesized_statements) @transparent)
[(block) (do_block)] @as.block
[(block_body) (body_statement)] @as.body
(block ["{" "}"] @optional)
(do_block ["do" "end"] @optional)
; Here a last comma takes the rest of a list.
(block_parameters "," @as.comma)
(left_assignment_list "," @as.comma)
(array_pattern "," @as.comma)
(string) @quoted
[(heredoc_body) (regex) (subshell) (delimited_symbol) (bare_string) (bare_symbol) (uninterpreted)] @verbatim
; A here-document's body does not know how it was opened, and only `<<~` drops the margin.
(heredoc_body) @dedented ; unless <<-?['"`\w]
(interpolation) @hole
[(method) (singleton_method) (class) (module)] @definition
(class name: (_) @title)
(module name: (_) @title)
((call !receiver method: (identifier) @_name arguments: (argument_list . (_) @title) block: (_)) @definition
  (#any-of? @_name "describe" "context" "it" "test" "task" "namespace"))
((program (call !receiver method: (identifier) @_name) @import) (#any-of? @_name "require" "require_relative"))

;;; names
[(method) (singleton_method)] @scope @function
[(block) (do_block)] @scope
(identifier) @variable
(call method: (identifier) @member)
; Before its assignment the same word calls a method. In a block, an assignment may be to an outer name.
(method body: (_ (assignment left: (identifier) @binding @ordered)))
(singleton_method body: (_ (assignment left: (identifier) @binding @ordered)))
(block_parameters (identifier) @binding @ordered)
[(method_parameters) (keyword_parameter) (alias) (undef)] @fixed
(method name: (_) @fixed)
(singleton_method name: (_) @fixed)
(pair key: (hash_key_symbol) @variable @fixed !value)
(keyword_pattern key: (hash_key_symbol) @variable @fixed !value)
((identifier) @fixed (#match? @fixed "^(it|_\\d?)$"))
([(body_statement) (block_body)] @fixed (#match? @fixed "\\bbinding\\b|eval\\b|local_variables|\\(\\?<\\w")) ; needs binding eval local_variables (?<
(method body: (_ [(method) (singleton_method)] @fixed))
