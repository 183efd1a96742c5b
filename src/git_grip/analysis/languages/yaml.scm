;;; form
(comment) @comment
[(block_node) (flow_node) (plain_scalar)] @transparent
[(block_mapping) (flow_mapping)] @as.mapping
[(block_sequence) (flow_sequence)] @as.sequence
[(block_mapping_pair) (flow_pair)] @as.pair
(block_sequence_item "-" @optional) @transparent
(flow_mapping ["{" "}" ","] @optional)
(flow_sequence ["[" "]" ","] @optional)
(stream . (document "---" @optional))
[(double_quote_scalar) (single_quote_scalar)] @flowing
; Quotes matter around anything that some YAML reader takes for a number, date or boolean.
((string_scalar) @flowing
  (#not-match? @flowing "^(?i:[-+.\\d~=<].*|y|n|yes|no|on|off|true|false|null)$"))
(block_scalar) @indented
; `|+` keeps the blank lines that follow it, which belong to no node.
((block_scalar) @_kept (#match? @_kept "^.\\d?\\+")) @unsure
(block_mapping_pair) @definition

;;; names
(document) @scope
(anchor_name) @variable @binding
(alias_name) @variable
