; What Vue and Svelte share.
;;; form
((style_element (start_tag) @_tag (raw_text) @scss) (#match? @_tag "\\slang=.?(scss|less)"))

;;; embeds
((script_element (start_tag) @_tag (raw_text) @code.javascript) (#not-match? @_tag "\\s(lang|type)="))
((script_element (start_tag (attribute (attribute_name) @_name (_ (attribute_value) @language))) (raw_text) @code)
  (#eq? @_name "lang"))
((style_element (start_tag) @_tag (raw_text) @code.css) (#not-match? @_tag "\\slang=(?!.?(post)?css)"))
